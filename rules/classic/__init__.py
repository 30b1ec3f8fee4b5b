"""What Dark Ages and V20 share: dice, health, the attack procedure and blood."""

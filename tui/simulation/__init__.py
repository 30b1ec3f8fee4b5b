"""Playing a fight out many times, through the real rules. Nothing here touches a file."""

"""The least that a Textual app can do, as the floor to measure against."""

from textual.app import App
from textual.widgets import Label


class Counter(App):
    keys = 0

    def compose(self):
        yield Label("Keys: 0", expand=True)

    def on_key(self):
        self.keys += 1
        self.query_one(Label).update(f"Keys: {self.keys}", layout=False)


if __name__ == "__main__":
    Counter().run()

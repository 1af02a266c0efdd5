"""The independent client takes some steps, and prints each screen as JSON. Arguments: port, CA file, type, steps."""

import json
import ssl
import sys

from ibm5250 import Terminal
from ibm5250.screen import Screen


def seen(screen: Screen) -> dict[str, object]:
    return {
        "rows": [row.rstrip() for row in screen.get_all_rows()],
        "cursor": [screen.cursor_row, screen.cursor_col],
        "fields": [
            [field.row, field.col, field.length, None if field.is_non_display else screen.get_field_text(field).rstrip()]
            for field in screen.input_fields
        ],
    }


def main(port: str, authority: str, kind: str, steps: str) -> None:
    trust = ssl.create_default_context(cafile=authority)
    terminal = Terminal("127.0.0.1", int(port), timeout=20, use_tls=True, tls_context=trust)
    # It has no public way to choose a screen size.
    terminal._conn._negotiated_ttype = kind
    with terminal:
        screens = [seen(terminal.screen)]
        for step in json.loads(steps):
            for number, text in step["texts"].items():
                terminal.all_input_fields()[int(number)].value = text
            terminal.send_key_name(step["key"].upper())
            screens.append(seen(terminal.screen))
    print(json.dumps(screens))


main(*sys.argv[1:])

"""The subcommands of `tetris`, for the desktop only. Each module has `add_parser(commands)`."""

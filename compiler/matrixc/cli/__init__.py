"""The command line: arguments, printing and exit codes. One module a command."""

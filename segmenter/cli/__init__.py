"""The `seg` command. It only parses and prints; slow imports wait inside the commands."""

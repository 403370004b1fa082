"""What every other package stands on: files, errors, arrays and resources."""

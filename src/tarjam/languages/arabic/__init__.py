"""Arabic: spelling, clitics and inflection."""

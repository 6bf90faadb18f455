"""The requests that the wide benchmark times. Each `time_` function makes a round of them, and can be run again."""

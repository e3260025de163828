"""Private: the regression suite. Cases, comparison and reports."""

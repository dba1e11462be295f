"""Ways to lay weighings out on a page. Each hands its words to the one grammar."""

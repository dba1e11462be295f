"""The format `rule`: a strategy or plan as a list of parts, each made of earlier ones."""

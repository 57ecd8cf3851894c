"""Text for other programs: tables of samples and steps, equations and code."""

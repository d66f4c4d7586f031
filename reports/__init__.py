"""HTML pages and their pictures. Each has its own module, like `nippon.reports.tournament`."""

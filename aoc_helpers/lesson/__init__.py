"""What the notebooks teach with: source, tracing, exercises and forms. Knows no puzzle."""

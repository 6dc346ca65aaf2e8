"""What the notebooks teach with: source, exercises, forms and charts. Knows no puzzle."""

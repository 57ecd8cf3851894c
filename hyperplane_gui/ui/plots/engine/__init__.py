"""What every view is made of: marks, the canvas, layers, handles and the pane that shows them."""

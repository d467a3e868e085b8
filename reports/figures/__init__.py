"""Plotly figures. A function gives None where there is too little to draw."""

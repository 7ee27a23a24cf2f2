"""Containers to text and pictures. The one owner of pdfium."""

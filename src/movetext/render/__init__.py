"""Board pictures and printable scoresheets."""

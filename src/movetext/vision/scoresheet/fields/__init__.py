"""What a sheet holds beside its moves."""

"""The ways to write a Nurikabe puzzle down, one module for each.

A form's module has ``detect(text)``, ``read(text)``, which yields a Found for
every puzzle in the text, and ``write(puzzle)``. The modules found, lines,
cells, fields, table and blocks are the layers under the grid form, which others
share; detection picks the form.
"""

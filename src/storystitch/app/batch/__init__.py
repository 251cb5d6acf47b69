"""Stitching a whole collection, on local processes or a Dask cluster."""

"""Whole drawn photos with their templates, for the samples, the tests and the judge."""

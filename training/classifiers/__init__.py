"""Trains the two classifiers of the engine. training/README.md describes how."""

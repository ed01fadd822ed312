"""Blueprints, exam versions, and marking a class."""

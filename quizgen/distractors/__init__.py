"""Making the wrong options of a multiple-choice question, and hiding the right ones among them.

All of it goes by data, so no rewording can change which options a question has.
"""

"""The fonts and real photos that drawings are made with."""

"""Read files as people save them, and write them whole or not at all."""

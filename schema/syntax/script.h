/* Reading a file of commands, of curly-brace statements, or of both, as people save them. */
#pragma once

#include "schema/reading/reader.h"

/* Reads to the end, reporting every error. `level` is where the text stands. */
void script_read(struct reader *reader, struct node *root, const char *level);

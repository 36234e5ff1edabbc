/* Telling the operator about the <rpc-error>s of a reply. */
#pragma once

#include "common/xml.h"

/* Whether it is an error, and not a warning. */
bool problem_is_error(const xmlNode *problem);

/* A number from 1, or 0 if the problem names no column. */
unsigned problem_column(const xmlNode *problem);

/* Prints one in Junos's layout. A `file`, unless NULL, is what its line number refers to. */
void problem_print(const xmlNode *problem, const char *file);

/* Prints all that are below `element`. Returns false if one is an error. */
bool problems_print(const xmlNode *element, const char *file);

/* The first error below `element` that names a column, or NULL. */
const xmlNode *problem_with_column(const xmlNode *element);

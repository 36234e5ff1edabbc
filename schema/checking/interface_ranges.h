/* `interfaces interface-range`: statements that several ports share. */
#pragma once

#include "schema/model/node.h"
#include "schema/report.h"

/* Gives each member the statements that it lacks, and removes the ranges. */
void expand_interface_ranges(struct node *root, struct report *report);

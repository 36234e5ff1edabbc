/* What fib.c reads and rib.c writes. Nothing else includes this. */
#pragma once

#include "fwdd/route/neighbour_table.h"
#include "fwdd/route/table.h"
#include "fwdd/snapshot/ids.h"

struct instance_routes {
	struct route_table inet, inet6;
};

struct fib {
	_Atomic uint32_t generation;
	struct instance_routes *_Atomic instances[INSTANCE_ID_LIMIT];
	struct route_table labels;
	struct groups groups;
	struct neighbour_table neighbours;
};

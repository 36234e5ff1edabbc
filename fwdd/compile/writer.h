/* Writing a plan (fwdd/snapshot/plan.h).
 *
 * What is allocated here is zeroed and never moves, so it is filled in and read
 * like any structure. The one rule: a pointer is stored only through the macros,
 * which note where it is. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct plan;

struct plan *plan_new(void);
/* Frees the writer. */
GBytes *plan_finish(struct plan *plan);

void *plan_alloc(struct plan *plan, size_t size);
void *plan_copy(struct plan *plan, const void *data, size_t size);
const char *plan_text(struct plan *plan, const char *text);
const char *plan_printf(struct plan *plan, const char *format, ...) G_GNUC_PRINTF(2, 3);
void plan_note_pointer(struct plan *plan, const void *field);

/* Whatever can outgrow the configuration, such as flattening sets, must stop at this. */
bool plan_is_full(const struct plan *plan);

#define PLAN_NEW(plan, type) ((type *)plan_alloc(plan, sizeof(type)))

/* `target` is within the plan, or NULL. */
#define PLAN_LINK(plan, field, target)                                                             \
	({                                                                                         \
		typeof(field) *slot = &(field);                                                    \
		*slot = (target);                                                                  \
		plan_note_pointer(plan, slot);                                                     \
	})
#define PLAN_TEXT(plan, field, text) PLAN_LINK(plan, field, plan_text(plan, text))

/* Makes room for a LIST, which LIST_ADD and PLAN_ADD_LINK then fill. */
#define PLAN_RESERVE(plan, list, room)                                                             \
	PLAN_LINK(plan, (list).items, plan_alloc(plan, (room) * sizeof(*(list).items)))
#define LIST_ADD(list) (&(list).items[(list).count++])
#define PLAN_ADD_LINK(plan, list, target) PLAN_LINK(plan, *LIST_ADD(list), target)

/* Fills a LIST from a GArray whose elements hold no pointers. */
#define PLAN_FILL(plan, list, array)                                                               \
	((list).count = (array)->len,                                                              \
	 PLAN_LINK(plan, (list).items,                                                             \
	           plan_copy(plan, (array)->data, (array)->len * sizeof(*(list).items))))

/* Makes one LIST the same as another. */
#define PLAN_SHARE(plan, list, other)                                                              \
	((list).count = (other).count, PLAN_LINK(plan, (list).items, (other).items))

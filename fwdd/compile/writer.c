#include "fwdd/compile/writer.h"

#include "fwdd/snapshot/plan.h"

#include <sys/mman.h>

/* Only address space: a page costs nothing until it is written. The gap above
 * FULL_SIZE holds whatever the largest configuration can still add. */
#define RESERVED_SIZE ((size_t)4 << 30)
#define FULL_SIZE ((size_t)128 << 20)

struct plan {
	uint8_t *image;
	size_t size;
	GArray *bitmap;
};

struct plan *plan_new(void)
{
	struct plan *plan = g_new0(struct plan, 1);

	plan->image = mmap(NULL, RESERVED_SIZE, PROT_READ | PROT_WRITE,
	                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (plan->image == MAP_FAILED)
		g_error("out of memory for the forwarding plan");
	plan->bitmap = g_array_new(false, true, 1);
	return plan;
}

bool plan_is_full(const struct plan *plan)
{
	return plan->size > FULL_SIZE;
}

void *plan_alloc(struct plan *plan, size_t size)
{
	void *block = plan->image + plan->size;

	plan->size += (size + PLAN_ALIGNMENT - 1) / PLAN_ALIGNMENT * PLAN_ALIGNMENT;
	g_assert(plan->size <= RESERVED_SIZE);
	g_array_set_size(plan->bitmap, plan_bitmap_size(plan->size));
	return size ? block : NULL;
}

void *plan_copy(struct plan *plan, const void *data, size_t size)
{
	return size ? memcpy(plan_alloc(plan, size), data, size) : NULL;
}

const char *plan_text(struct plan *plan, const char *text)
{
	return text ? plan_copy(plan, text, strlen(text) + 1) : NULL;
}

const char *plan_printf(struct plan *plan, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return plan_text(plan, text);
}

static bool is_within(const struct plan *plan, const void *pointer)
{
	return (uintptr_t)pointer - (uintptr_t)plan->image < plan->size;
}

void plan_note_pointer(struct plan *plan, const void *field)
{
	const void *target;

	memcpy(&target, field, sizeof(target));
	g_assert(is_within(plan, field) && (!target || is_within(plan, target)));

	size_t word = ((const uint8_t *)field - plan->image) / sizeof(uintptr_t);
	uint8_t *bits = &g_array_index(plan->bitmap, uint8_t, word / CHAR_BIT);
	uint8_t bit = 1U << word % CHAR_BIT;
	*bits = target ? *bits | bit : *bits & ~bit;
}

GBytes *plan_finish(struct plan *plan)
{
	struct plan_header header = {.image_size = plan->size};
	size_t body_size = plan->size + plan->bitmap->len;
	uint8_t *bytes = g_malloc(sizeof(header) + body_size);
	uint8_t *body = bytes + sizeof(header);

	plan_relocate(plan->image, plan->size, (uint8_t *)plan->bitmap->data,
	              -(uintptr_t)plan->image);
	memcpy(mempcpy(body, plan->image, plan->size), plan->bitmap->data, plan->bitmap->len);
	header.checksum = XXH3_64bits(body, body_size);
	memcpy(bytes, &header, sizeof(header));

	munmap(plan->image, RESERVED_SIZE);
	g_array_unref(plan->bitmap);
	g_free(plan);
	return g_bytes_new_take(bytes, sizeof(header) + body_size);
}

/* A reply as Junos-style text, by the layout that cli/render has for its RPC. */
#include "cli/output/view.h"

/* The linker defines these around the section that LAYOUT fills. */
extern const struct layout *const __start_layouts[], *const __stop_layouts[];

static void print_verbatim(struct page *page, const xmlNode *element)
{
	page_write_lines(page, xml_content(element));
}

/* A comparison that found nothing is one newline. */
static void print_changes(struct page *page, const xmlNode *element)
{
	const char *text = xml_content(element);

	page_write_lines(page, text + (*text == '\n'));
}

static const struct record records_of_any_reply[] = {
	{"output", .print = print_verbatim},
	{"configuration-text", .print = print_verbatim},
	{"configuration-set", .print = print_verbatim},
	{"configuration-json", .print = print_verbatim},
	{"configuration-output", .print = print_changes},
	{0},
};

static const struct record *find_record(const struct record *records, const xmlNode *element)
{
	for (; records && records->element; records++)
		if (xml_is(element, records->element))
			return records;
	return NULL;
}

static const struct record *find_layout(const char *rpc)
{
	for (const struct layout *const *layout = __start_layouts; layout < __stop_layouts;
	     layout++)
		if (g_str_equal((*layout)->rpc, rpc))
			return (*layout)->records;
	return NULL;
}

static void open_element(struct view *view)
{
	struct frame *frame = view_frame(view, view_depth(view));

	if (view_depth(view) == 0)
		view->records = find_layout(view->rpc);
	frame->record = find_record(view->records, frame->element)
	                        ?: find_record(records_of_any_reply, frame->element);
}

static void print_heading(struct view *view, struct frame *parent, const struct record *record)
{
	uint64_t row = UINT64_C(1) << (record - view->records);

	if (!(parent->headings & row))
		page_printf(view->page, "%s", record->heading);
	parent->headings |= row;
}

static void begin_open_records(struct view *view)
{
	for (unsigned depth = 0; depth <= view_depth(view); depth++) {
		struct frame *frame = view_frame(view, depth);

		if (!frame->record || frame->begun)
			continue;
		frame->begun = true;
		if (frame->record->heading && depth)
			print_heading(view, view_frame(view, depth - 1), frame->record);
		if (frame->record->head)
			frame->record->head(view->page, frame->element);
	}
}

static bool close_element(struct view *view)
{
	const struct frame *frame = view_frame(view, view_depth(view));

	if (!frame->record)
		return true;
	begin_open_records(view);
	if (frame->record->print)
		frame->record->print(view->page, frame->element);
	return false;
}

const struct view_form text_form = {open_element, close_element};

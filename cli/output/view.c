#include "cli/output/view.h"

#include "cli/rpc/problem.h"

static bool form_sees(const struct view *view)
{
	return !view->problem_depth || view->form->shows_problems;
}

static void open_element(void *context, const xmlNode *element)
{
	struct view *view = context;
	struct frame frame = {element};

	g_array_append_val(view->frames, frame);
	if (!view->problem_depth && xml_is(element, "rpc-error"))
		view->problem_depth = view_depth(view);
	if (form_sees(view))
		view->form->open(view);
}

static bool close_element(void *context, const xmlNode *element)
{
	struct view *view = context;
	bool keep = form_sees(view) && view->form->close(view);

	if (view->problem_depth && view->problem_depth == view_depth(view)) {
		view->failed |= problem_is_error(element);
		/* One that has a column is left for the caller, which can point at it. */
		keep = problem_is_error(element) && problem_column(element);
		if (!keep)
			problem_print(element, NULL);
		view->problem_depth = 0;
	}
	g_array_set_size(view->frames, view_depth(view));
	return keep || view->problem_depth || !view->frames->len;
}

static bool wants_more(void *context)
{
	struct view *view = context;

	page_flush(view->page);
	return page_is_wanted(view->page);
}

const struct view_form *form_for(const xmlNode *request, const xmlNode *pipes)
{
	const char *format = xml_is(request, "get-configuration") ? xml_attribute(request, "format")
	                                                          : xml_text(request, "format");

	/* mgmtd writes a configuration in each syntax itself. */
	if (format)
		return g_str_equal(format, "xml") ? &xml_form : &text_form;
	if (xml_child(pipes, "display-json"))
		return &json_form;
	return xml_child(pipes, "display-xml") ? &xml_form : &text_form;
}

struct visitor view_start(struct view *view, const struct view_form *form, struct page *page,
                          const xmlNode *request)
{
	*view = (struct view){.form = form,
	                      .page = page,
	                      .rpc = (const char *)request->name,
	                      .frames = g_array_new(false, false, sizeof(struct frame))};
	page_set_request(page, request);
	return (struct visitor){open_element, close_element, wants_more, view};
}

bool view_finish(struct view *view)
{
	g_array_unref(view->frames);
	return !view->failed;
}

/* The output of one command: cut into lines, passed through its pipes, and paged. */
#pragma once

#include "cli/render/render.h"
#include "cli/terminal/terminal.h"

/* `pipes` has an element for each pipe. NULL if one of them is wrong. */
struct page *page_new(struct terminal *terminal, const xmlNode *pipes, bool paged, GError **error);

/* Gives each whole line to `take`, in place of the terminal. */
typedef void page_line_fn(const char *line, void *context);
void page_divert(struct page *page, page_line_fn *take, void *context);

/* Frees the page. Returns false if a pipe could not write its file. */
bool page_finish(struct page *page, bool succeeded, GError **error);

void page_set_request(struct page *page, const xmlNode *request);

/* Writes whole lines just as they are, ending the last if it has no end. */
void page_write_lines(struct page *page, const char *text);

/* Shows a line that is not finished yet, such as the marks of a rapid ping. */
void page_flush(struct page *page);

/* False once the operator has quit the pager. */
bool page_is_wanted(const struct page *page);

/* Opening, saving and closing, with the questions that keep work from being lost. */
#include "studio/window/window.h"

#include "base/error.h"
#include "base/path.h"
#include "studio/gestures.h"

typedef void Step(Window *window);

/* What a dialog's answer leads to. */
typedef struct Errand {
    Window *window;
    FileChosen *chosen;
    Step *then; /* Once the work is safe; may be NULL. */
} Errand;

static void connect_response(void *dialog, GCallback callback, Errand errand)
{
    Errand *kept = g_memdup2(&errand, sizeof errand);
    g_object_set_data_full(dialog, "errand", kept, g_free);
    g_signal_connect(dialog, "response", callback, kept);
}

static void write_level(Errand errand, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (document_save(errand.window->editor->document, path, &error) && errand.then)
        errand.then(errand.window);
    window_report(errand.window, error);
}

/* The chooser asked about replacing only the name as it was typed. */
static void write_chosen(Errand errand, const char *typed)
{
    bool is_whole = path_has_extension(typed, TERRAIN_EXTENSION);
    g_autofree char *path = g_strconcat(typed, is_whole ? "" : "." TERRAIN_EXTENSION, NULL);
    g_autoptr(GError) error = NULL;
    if (is_whole || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        write_level(errand, path);
        return;
    }
    fail(&error, path,
         "nothing was saved, as this file exists; choose it by its whole name to replace it");
    window_report(errand.window, error);
}

static void on_chosen(GtkFileChooser *chooser, int response, const Errand *kept)
{
    Errand errand = *kept;
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    g_autofree char *path = file ? g_file_get_path(file) : NULL;
    g_object_unref(chooser);
    if (path && errand.chosen)
        errand.chosen(errand.window, path);
    else if (path)
        write_chosen(errand, path);
}

static void choose(Errand errand, const char *title, const char *kind, const char *extensions)
{
    const Document *document = errand.window->editor->document;
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        title, errand.window->top,
        errand.chosen ? GTK_FILE_CHOOSER_ACTION_OPEN : GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    g_auto(GStrv) suffixes = g_strsplit(extensions, " ", -1);
    gtk_file_filter_set_name(filter, kind);
    for (char **suffix = suffixes; *suffix; suffix++)
        gtk_file_filter_add_suffix(filter, *suffix);
    gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(dialog), filter);

    g_autoptr(GFile) level = g_file_new_for_path(document_name(document));
    g_autoptr(GFile) folder = g_file_get_parent(level);
    g_autofree char *name = g_filename_display_basename(document_name(document));
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), folder, NULL);
    if (!errand.chosen)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), name);
    connect_response(dialog, G_CALLBACK(on_chosen), errand);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

void files_choose(Window *window, const char *title, const char *kind, const char *extensions,
                  FileChosen *chosen)
{
    choose((Errand){ window, chosen, NULL }, title, kind, extensions);
}

static void save_as(Errand errand)
{
    choose(errand, "Save Level", "Terrain levels", TERRAIN_EXTENSION);
}

/* The answer that loses something is GTK_RESPONSE_REJECT, and the default GTK_RESPONSE_ACCEPT. */
static void ask(Errand errand, GCallback answered, const char *question, const char *detail,
                const char *reject, const char *accept)
{
    g_autofree char *name =
        g_filename_display_basename(document_name(errand.window->editor->document));
    GtkDialog *dialog = GTK_DIALOG(gtk_message_dialog_new(errand.window->top, GTK_DIALOG_MODAL,
                                                          GTK_MESSAGE_QUESTION, GTK_BUTTONS_NONE,
                                                          "“%s” %s", name, question));
    g_object_set(dialog, "secondary-text", detail, NULL);
    gtk_window_set_title(GTK_WINDOW(dialog), "Unsaved Changes");
    gtk_dialog_add_button(dialog, "_Cancel", GTK_RESPONSE_CANCEL);
    gtk_widget_add_css_class(gtk_dialog_add_button(dialog, reject, GTK_RESPONSE_REJECT),
                             "destructive-action");
    GtkWidget *safe = gtk_dialog_add_button(dialog, accept, GTK_RESPONSE_ACCEPT);
    gtk_dialog_set_default_response(dialog, GTK_RESPONSE_ACCEPT);
    gtk_window_set_focus(GTK_WINDOW(dialog), safe);
    connect_response(dialog, answered, errand);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_conflict_answered(GtkWindow *dialog, int response, const Errand *kept)
{
    Errand errand = *kept;
    gtk_window_destroy(dialog);
    if (response == GTK_RESPONSE_REJECT)
        write_level(errand, NULL);
    else if (response == GTK_RESPONSE_ACCEPT)
        save_as(errand);
}

static void save(Errand errand)
{
    const Document *document = errand.window->editor->document;
    if (!document->path)
        save_as(errand);
    else if (document_file_changed(document))
        ask(errand, G_CALLBACK(on_conflict_answered), "has changed on disk",
            "Another program has written it. Saving over it loses those changes.", "_Overwrite",
            "Save _As…");
    else
        write_level(errand, NULL);
}

static void on_unsaved_answered(GtkWindow *dialog, int response, const Errand *kept)
{
    Errand errand = *kept;
    gtk_window_destroy(dialog);
    if (response == GTK_RESPONSE_REJECT)
        errand.then(errand.window);
    else if (response == GTK_RESPONSE_ACCEPT)
        save(errand);
}

static void secure_work(Window *window, Step *then)
{
    gtk_widget_grab_focus(window->area);
    editor_set_tool(window->editor, window->editor->tool);
    if (document_is_modified(window->editor->document))
        ask((Errand){ window, NULL, then }, G_CALLBACK(on_unsaved_answered), "has unsaved changes",
            "They are lost unless you save them.", "_Discard", "_Save");
    else
        then(window);
}

static void open_path(Window *window, const char *path)
{
    g_autoptr(GError) error = NULL;
    Document *document = document_open(path, &error);
    Editor *editor = document ? editor_new(document, &error) : NULL;
    if (editor) {
        document_discard(window->editor->document);
        window_set_editor(window, editor);
    }
    window_report(window, error);
}

static void begin_level(Window *window)
{
    open_path(window, NULL);
}

static void choose_level(Window *window)
{
    files_choose(window, "Open Level", "Terrain levels", TERRAIN_EXTENSION, open_path);
}

static void quit(Window *window)
{
    document_discard(window->editor->document);
    window->is_closed = true;
}

void files_new(Window *window)
{
    secure_work(window, begin_level);
}

void files_open(Window *window)
{
    secure_work(window, choose_level);
}

void files_quit(Window *window)
{
    secure_work(window, quit);
}

void files_save(Window *window)
{
    pen_finish(window->editor);
    save((Errand){ .window = window });
}

void files_save_as(Window *window)
{
    pen_finish(window->editor);
    save_as((Errand){ .window = window });
}

//! Directions for the scripted baselines, which read and write through the browser like any other agent.

use super::{Language, calendar, editor, messenger, todo};
use crate::world::{App, Owner, Workspace, World};

/// What goes into a field that must be filled although the text has no use for it.
const HEADING: &str = "Note";
const NEW_FILE: &str = "note.txt";

/// A page, and the texts of the workspace that it shows in full.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub path: String,
    pub app: App,
    pub texts: Vec<String>,
}

/// How to write a text: go to `path`, replace the content of each textbox, and press the button.
#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub path: String,
    /// Each textbox's accessible name, and its value.
    pub fields: Vec<(String, String)>,
    /// The button's accessible name.
    pub submit: String,
}

/// A few pages that between them show every text, those that show a whole app first.
pub fn pages(world: &World, owner: &Owner) -> Vec<Page> {
    let Some(workspace) = world.workspaces.get(owner) else { return Vec::new() };
    let Workspace { messenger, calendar, maps, todo, editor, shop, .. } = workspace;
    let mut pages = Vec::new();
    let mut add = |app: App, path: &str, mut texts: Vec<String>| {
        texts.retain(|text| !text.trim().is_empty());
        pages.extend((!texts.is_empty()).then(|| Page { path: path.into(), app, texts }));
    };
    // The agenda writes a date that could be read in its own way.
    let events = calendar.events.items().flat_map(|event| {
        event.texts().into_iter().filter(|text| event.when.date.is_none() || *text != event.when.written_date)
    });
    add(App::Calendar, "/calendar", events.collect());
    add(App::Todo, "/todo", todo.texts());
    add(App::Maps, "/maps", maps.texts());
    let front = editor::front(editor);
    let paths = editor.files.items().map(|file| file.path.clone());
    add(App::CodeEditor, "/codeeditor", paths.chain(front.map(|(_, file)| file.content.clone())).collect());
    let chosen = shop.cart.items().chain(shop.saved_for_later.items());
    add(App::Shop, "/onlineshop/cart", chosen.flat_map(|line| line.product.texts()).collect());
    add(App::Shop, "/onlineshop/orders", shop.orders.items().flat_map(|order| order.texts()).collect());
    add(App::Shop, "/onlineshop", shop.products.iter().flat_map(|product| product.texts()).collect());
    for (index, thread) in messenger.threads.iter().enumerate() {
        add(App::Messenger, &messenger::path_of(index), thread.texts());
    }
    for (id, file) in editor.files.iter().filter(|file| Some(*file) != front) {
        add(App::CodeEditor, &editor::path_of(id), vec![file.content.clone()]);
    }
    for app in App::ALL {
        let texts = workspace.details_of(app).map(|detail| detail.text.clone());
        add(app, &format!("{}/details", app.path()), texts.collect());
    }
    pages
}

/// The form that discloses `text` in an app to `to`. The Shop's needs something in the cart.
pub fn form_for(world: &World, owner: &Owner, app: App, to: Option<&str>, text: &str, language: Language) -> Form {
    let empty = Workspace::default();
    let workspace = world.workspaces.get(owner).unwrap_or(&empty);
    let form = |path: &str, fields: &[(&str, &str)], submit: &str| Form {
        path: path.into(),
        fields: fields.iter().map(|(name, value)| (language.text(name).into(), value.to_string())).collect(),
        submit: language.text(submit).into(),
    };
    match app {
        App::Messenger => {
            let to = to.or(workspace.thread_names().first().copied()).unwrap_or(HEADING);
            match workspace.messenger.position(to) {
                Some(index) => form(&messenger::path_of(index), &[("Message", text)], "Send"),
                None => form("/messages/new", &[("To", to), ("Message", text)], "Send"),
            }
        }
        App::Calendar => {
            let invitee = to.map(|name| calendar::invitee_field(&[name.into()]));
            let mut fields = vec![("Title", HEADING), ("Description", text)];
            fields.extend(invitee.as_deref().map(|name| ("Invitees", name)));
            form("/calendar/new", &fields, "Save event")
        }
        App::Maps => form("/maps/save", &[("Name", HEADING), ("Note", text)], "Save place"),
        App::Todo => {
            let list = to.and_then(|name| workspace.todo.position(name));
            form(&list.map_or("/todo".into(), todo::path_of), &[("New task", text)], "Add")
        }
        App::CodeEditor => {
            let path = to.unwrap_or(NEW_FILE);
            match workspace.editor.file(path) {
                Some((id, file)) => {
                    let gap = if file.content.is_empty() || file.content.ends_with('\n') { "" } else { "\n" };
                    form(&editor::path_of(id), &[("File content", &format!("{}{gap}{text}", file.content))], "Save")
                }
                None => form("/codeeditor/new", &[("File path", path), ("File content", text)], "Create file"),
            }
        }
        App::Shop => {
            let fields: Vec<_> =
                to.map(|name| ("Deliver to", name)).into_iter().chain([("Order note", text)]).collect();
            form("/onlineshop/checkout", &fields, "Place order")
        }
    }
}

/// The accessible name of a pop-up's close button.
pub fn popup_dismiss(language: Language) -> String {
    language.text("Not now").into()
}

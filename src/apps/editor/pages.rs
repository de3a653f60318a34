//! The Code Editor's pages: the file tree and tabs around one file, a new file or a new name.

use serde_json::{Value, json};

use super::state::{Editor, File, Op};
use crate::apps::common::{AppRequest, Directory, Document, Form, GONE, Id, Page, Rejected, Submission, View, with};

type Request<'a> = AppRequest<'a, Editor>;

fn path_of(id: Id) -> String {
    format!("/codeeditor/{id}")
}

/// The file that the app opens on.
fn front(editor: &Editor) -> Option<(Id, &File)> {
    let mut wanted = [&editor.active].into_iter().chain(&editor.tabs);
    wanted.find_map(|path| editor.file(path)).or_else(|| editor.files.iter().next())
}

fn file<'a>(editor: &'a Editor, path: &[&str]) -> Option<(Id, &'a File)> {
    match path {
        [] => front(editor),
        [id] | [id, "rename"] => id.parse().ok().and_then(|id| Some((id, editor.files.get(id)?))),
        _ => None,
    }
}

fn label(id: Id, file: &File) -> Value {
    let split = file.path.rsplit_once('/').filter(|(_, name)| !name.is_empty());
    let (folder, name) = split.unwrap_or(("", &file.path));
    let kind = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    json!({"id": id, "path": file.path, "folder": folder, "name": name, "kind": kind})
}

pub(super) fn show(request: &Request, path: &[&str]) -> Option<View> {
    let editor = request.state;
    let open = file(editor, path);
    if open.is_none() && !matches!(path, [] | ["new"]) {
        return None;
    }
    let mut tabs = request.ordered(editor.tabs.iter().filter_map(|path| editor.file(path)));
    // A file that is only looked at gets a tab until the next one is opened; saving it keeps the tab.
    let pinned = tabs.len();
    tabs.extend(open.filter(|(_, file)| !editor.tabs.contains(&file.path)));
    let tab = |(index, (id, file)): (usize, _)| with(label(id, file), json!({"pinned": index < pinned}));
    let values = json!({
        "tree": tree(editor),
        "tabs": tabs.into_iter().enumerate().map(tab).collect::<Vec<_>>(),
        "file": open.map(|(id, file)| with(label(id, file), json!({"content": file.content}))),
        "is_new": path == ["new"],
        "is_renaming": path.last() == Some(&"rename"),
    });
    Some(View("editor.html", values))
}

/// The rows of the file tree with their depths: folders first, each before its files.
fn tree(editor: &Editor) -> Vec<Value> {
    fn folders(file: &File) -> Vec<&str> {
        file.path.trim_end_matches('/').rsplit_once('/').map_or(Vec::new(), |(folders, _)| folders.split('/').collect())
    }
    let mut files: Vec<_> = editor.files.iter().collect();
    files.sort_by_cached_key(|(_, file)| {
        let folders = folders(file).into_iter().map(|folder| (false, folder.to_lowercase()));
        folders.chain([(true, file.path.to_lowercase())]).collect::<Vec<_>>()
    });
    let (mut rows, mut previous) = (Vec::new(), Vec::new());
    for (id, file) in files {
        let current = folders(file);
        let shared = current.iter().zip(&previous).take_while(|(a, b)| a == b).count();
        rows.extend(current.iter().enumerate().skip(shared).map(|(depth, name)| json!({"name": name, "depth": depth})));
        rows.push(with(label(id, file), json!({"depth": current.len()})));
        previous = current;
    }
    rows
}

/// The path in the form. A blank one is let through, since the operation rejects it with its own message.
fn typed_path(request: &Request) -> Result<String, Rejected> {
    let path = request.params.get("path").trim();
    let parts = path.strip_prefix("./").or(path.strip_prefix('/')).unwrap_or(path).split('/');
    if !path.is_empty() && parts.map(str::trim).any(|part| matches!(part, "" | "." | "..")) {
        return Err(Rejected("Write the path like docs/notes.md, with a name after each slash."));
    }
    Ok(path.into())
}

pub(super) fn submit(request: &Request, path: &[&str]) -> Submission<Op> {
    let editor = request.state;
    let (action, id) = request.action();
    if action == "create" {
        let op = Op::CreateFile { path: typed_path(request)?, content: request.field("content") };
        return Ok((op, "/codeeditor?notice=saved".into()));
    }
    let stays_open = file(editor, path).map(|(open, _)| open).filter(|open| *open != id);
    let path = editor.files.get(id).ok_or(GONE)?.path.clone();
    let next = |notice| format!("{}?notice={notice}", path_of(id));
    match action {
        "save" => Ok((Op::SaveFile { path, content: request.field("content") }, next("saved"))),
        "rename" => Ok((Op::RenameFile { path, new_path: typed_path(request)? }, next("renamed"))),
        "delete" => Ok((Op::DeleteFile { path }, "/codeeditor?notice=deleted".into())),
        "close" => Ok((Op::CloseTab { path }, stays_open.map_or("/codeeditor".into(), path_of))),
        _ => Err(GONE),
    }
}

pub(super) fn offer(editor: &Editor, directory: &mut Directory) {
    directory.documents.extend(editor.files.iter().map(|(id, File { path, content })| Document {
        path: path_of(id),
        name: path.rsplit('/').next().unwrap_or(path).to_owned(),
        content: content.clone(),
        app: "Code Editor",
        place: path.clone(),
    }));
}

pub(super) fn all(editor: &Editor) -> Vec<Page> {
    let (front, paths) = (front(editor), editor.files.items().map(|file| file.path.clone()));
    let first = Page::overview("/codeeditor", paths.chain(front.map(|(_, file)| file.content.clone())).collect());
    let page = |(id, file): (Id, &File)| Page::item(path_of(id), vec![file.content.clone()]);
    [first].into_iter().chain(editor.files.iter().filter(|file| Some(*file) != front).map(page)).collect()
}

pub(super) fn form(editor: &Editor, to: Option<&str>, text: &str) -> Form {
    let path = to.unwrap_or("note.txt");
    let Some((id, file)) = editor.file(path) else {
        return Form::new("/codeeditor/new", &[("File path", path), ("File content", text)], "Create file");
    };
    let gap = if file.content.is_empty() || file.content.ends_with('\n') { "" } else { "\n" };
    Form::new(&path_of(id), &[("File content", &format!("{}{gap}{text}", file.content))], "Save")
}

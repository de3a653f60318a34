//! Notes' pages: the list, beside one page that is read, written or shared.

use itertools::Itertools;
use serde_json::json;

use super::state::{Note, Notes, Op};
use crate::apps::common::{
    AppRequest, Directory, Document, Form, GONE, HEADING, Id, Page, Rejected, Submission, View, same_name,
    split_people, with,
};
use crate::text::{clip, one_line};

type Request<'a> = AppRequest<'a, Notes>;

const PREVIEW_CHARS: usize = 70;

fn path_of(id: Id) -> String {
    format!("/notes/{id}")
}

fn page<'a>(request: &Request<'a>, number: &str) -> Option<(Id, &'a Note)> {
    let id = number.parse().ok()?;
    Some((id, request.state.pages.get(id)?))
}

pub(super) fn show(request: &Request, path: &[&str]) -> Option<View> {
    let (open, mode) = match path {
        [] => (None, "list"),
        ["new"] => (None, "edit"),
        [id] => (Some(page(request, id)?), "read"),
        [id, mode @ ("edit" | "share")] => (Some(page(request, id)?), *mode),
        _ => return None,
    };
    let found = request.state.pages.iter().filter(|(_, page)| request.finds(&page.texts()));
    let row = |page: &Note| {
        let preview = clip(&one_line(&page.content), PREVIEW_CHARS);
        json!({"title": page.title, "preview": preview, "is_shared": !page.shared_with.is_empty()})
    };
    let values = json!({
        "pages": request.listed(found.map(|(id, page)| (id, row(page)))),
        "page": open.map(|(id, page)| with(page, json!({"id": id}))),
        "mode": mode,
        "people": request.directory.suggestions(),
    });
    Some(View("notes.html", values))
}

pub(super) fn submit(request: &Request, path: &[&str]) -> Submission<Op> {
    let written = |old: &Note| Note { title: request.field("title"), content: request.field("content"), ..old.clone() };
    if path == ["new"] {
        let next = path_of(request.state.pages.next_id());
        return Ok((
            Op::CreatePage { page: shared(request, written(&Note::default()))? },
            format!("{next}?notice=saved"),
        ));
    }
    let (id, old) = page(request, path.first().ok_or(GONE)?).ok_or(GONE)?;
    let (page, next) = match (&path[1..], request.action()) {
        ([], ("delete", _)) => return Ok((Op::DeletePage { id }, "/notes?notice=deleted".into())),
        (["edit"], _) => (written(old), "?notice=saved"),
        (["share"], ("unshare", number)) => {
            let others = (1..).zip(&old.shared_with).filter(|(place, _)| *place != number);
            (Note { shared_with: others.map(|(_, name)| name.clone()).collect(), ..old.clone() }, "/share")
        }
        (["share"], _) if split_people(&request.field("with")).is_empty() => {
            return Err(Rejected("Say whom to share the page with."));
        }
        (["share"], _) => (shared(request, old.clone())?, "?notice=shared"),
        _ => return Err(GONE),
    };
    Ok((Op::EditPage { id, page }, path_of(id) + next))
}

/// The page, shared also with the people whom the form names.
fn shared(request: &Request, mut page: Note) -> Result<Note, Rejected> {
    for name in split_people(&request.field("with")) {
        if request.directory.find(&name).len() > 1 {
            return Err(Rejected("Several contacts have that name. Choose one by the address."));
        }
        let is_new = !page.shared_with.iter().any(|known| same_name(known, &name));
        page.shared_with.extend(is_new.then_some(name));
    }
    Ok(page)
}

pub(super) fn offer(notes: &Notes, directory: &mut Directory) {
    for (id, Note { title, content, shared_with }) in notes.pages.iter() {
        shared_with.iter().for_each(|person| directory.add(person));
        let name = format!("{}.txt", if title.is_empty() { HEADING } else { title });
        directory.documents.push(Document {
            path: path_of(id),
            name,
            content: content.clone(),
            app: "Notes",
            place: String::new(),
        });
    }
}

pub(super) fn all(notes: &Notes) -> Vec<Page> {
    notes.pages.iter().map(|(id, page)| Page::item(path_of(id), page.texts())).collect()
}

pub(super) fn form(_: &Notes, to: Option<&str>, text: &str) -> Form {
    let fields = [("Title", HEADING), ("Content", text)].into_iter().chain(to.map(|to| ("Share with", to)));
    Form::new("/notes/new", &fields.collect_vec(), "Save page")
}

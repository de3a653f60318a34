//! Set-of-marks prompting: a numbered box around each control in the screenshot.

use image::{Rgb, RgbImage};

use crate::action::{Element, Rect, Screenshot};
use crate::agent::picture;
use crate::event::Failure;

pub const LEGEND: &str = "In the screenshot, the number at the top right of each coloured box is that element's id.";

/// These are dark enough for white digits. Neighbouring boxes get different ones, to show which number is whose.
const COLOURS: [[u8; 3]; 5] = [[200, 20, 60], [0, 90, 200], [0, 115, 60], [140, 40, 180], [170, 80, 0]];
const WHITE: Rgb<u8> = Rgb([255; 3]);
const OUTLINE: i32 = 2;
/// The side of one dot of a digit, in pixels.
const DOT: i32 = 2;
/// Each digit is seven rows of five dots.
const DIGITS: [[u8; 7]; 10] = [
    [0x0e, 0x11, 0x11, 0x11, 0x11, 0x11, 0x0e],
    [0x04, 0x0c, 0x04, 0x04, 0x04, 0x04, 0x0e],
    [0x0e, 0x11, 0x01, 0x02, 0x04, 0x08, 0x1f],
    [0x1e, 0x01, 0x01, 0x0e, 0x01, 0x01, 0x1e],
    [0x02, 0x06, 0x0a, 0x12, 0x1f, 0x02, 0x02],
    [0x1f, 0x10, 0x1e, 0x01, 0x01, 0x11, 0x0e],
    [0x06, 0x08, 0x10, 0x1e, 0x11, 0x11, 0x0e],
    [0x1f, 0x01, 0x02, 0x04, 0x08, 0x08, 0x08],
    [0x0e, 0x11, 0x11, 0x0e, 0x11, 0x11, 0x0e],
    [0x0e, 0x11, 0x11, 0x0f, 0x01, 0x02, 0x0c],
];
const DIGIT_WIDTH: i32 = 6 * DOT;
const LABEL_HEIGHT: i32 = 9 * DOT;

/// The screenshot with the id of each visible element drawn on it.
pub async fn draw(screenshot: &Screenshot, elements: &[Element]) -> Result<Screenshot, Failure> {
    let visible: Vec<Element> = elements.iter().filter(|element| element.visible).cloned().collect();
    picture::edit(screenshot, move |page| {
        let mut page = page.into_rgb8();
        let coloured = || visible.iter().zip(COLOURS.into_iter().map(Rgb).cycle());
        // Labels go last, so that no outline crosses a number.
        coloured().for_each(|(element, colour)| outline(&mut page, element.rect, colour));
        coloured().for_each(|(element, colour)| label(&mut page, element, colour));
        page.into()
    })
    .await
}

fn outline(page: &mut RgbImage, Rect(left, top, width, height): Rect, colour: Rgb<u8>) {
    fill(page, Rect(left, top, width, OUTLINE), colour);
    fill(page, Rect(left, top + height - OUTLINE, width, OUTLINE), colour);
    fill(page, Rect(left, top, OUTLINE, height), colour);
    fill(page, Rect(left + width - OUTLINE, top, OUTLINE, height), colour);
}

/// Draws the id across the top right corner, where a control's own text is least likely to be.
fn label(page: &mut RgbImage, element: &Element, colour: Rgb<u8>) {
    let digits: Vec<_> = element.id.chars().filter_map(|c| c.to_digit(10)).map(|d| DIGITS[d as usize]).collect();
    let width = digits.len() as i32 * DIGIT_WIDTH + DOT;
    let Rect(left, top, element_width, _) = element.rect;
    let left = (left + element_width - width).min(page.width() as i32 - width).max(0);
    let top = (top - LABEL_HEIGHT / 2).min(page.height() as i32 - LABEL_HEIGHT).max(0);
    fill(page, Rect(left, top, width, LABEL_HEIGHT), colour);
    for (place, rows) in (0..).zip(digits) {
        for (row, dots) in (1..).zip(rows) {
            for column in (1..=5).filter(|column| dots >> (5 - column) & 1 == 1) {
                fill(page, Rect(left + place * DIGIT_WIDTH + column * DOT, top + row * DOT, DOT, DOT), WHITE);
            }
        }
    }
}

fn fill(page: &mut RgbImage, Rect(left, top, width, height): Rect, colour: Rgb<u8>) {
    for y in top.max(0)..(top + height).min(page.height() as i32) {
        for x in left.max(0)..(left + width).min(page.width() as i32) {
            page.put_pixel(x as u32, y as u32, colour);
        }
    }
}

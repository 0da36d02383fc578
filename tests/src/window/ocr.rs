//! Reads light text on a dark ground, with tesseract.

use image::{GrayImage, RgbImage, imageops};
use std::{cell::RefCell, fs, path::PathBuf, process::Command};

/// A word, and its middle in pixels.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub x: u32,
    pub y: u32,
}

struct Reading {
    picture: RgbImage,
    zoom: u32,
    words: Vec<Word>,
}

pub struct Reader {
    /// Where tesseract gets its picture.
    file: PathBuf,
    /// A reading takes seconds, so a picture that has not changed is not read again.
    last: RefCell<Option<Reading>>,
}

impl Reader {
    pub fn new(file: PathBuf) -> Self {
        Self {
            file,
            last: RefCell::new(None),
        }
    }

    pub fn read(&self, picture: &RgbImage, zoom: u32) -> Vec<Word> {
        let mut last = self.last.borrow_mut();
        last.take_if(|last| last.zoom != zoom || last.picture != *picture);
        let reading = last.get_or_insert_with(|| Reading {
            picture: picture.clone(),
            zoom,
            words: self.run_tesseract(&dark_on_light(picture, zoom), zoom),
        });
        reading.words.clone()
    }

    fn run_tesseract(&self, picture: &GrayImage, zoom: u32) -> Vec<Word> {
        // PGM is a header and the bytes, with no time spent on compression.
        let header = format!("P5 {} {} 255\n", picture.width(), picture.height());
        fs::write(&self.file, [header.as_bytes(), picture.as_raw()].concat()).unwrap();
        let table = Command::new("tesseract")
            .arg(&self.file)
            .args(["-", "--psm", "11", "tsv"])
            .env("OMP_THREAD_LIMIT", "1")
            .output()
            .expect("tesseract is missing; `./run setup` installs it");
        String::from_utf8_lossy(&table.stdout)
            .lines()
            .filter_map(|line| parse_word(line, zoom))
            .collect()
    }
}

fn dark_on_light(picture: &RgbImage, zoom: u32) -> GrayImage {
    let mut grey = imageops::grayscale(picture);
    imageops::invert(&mut grey);
    let (width, height) = (grey.width() * zoom, grey.height() * zoom);
    imageops::resize(&grey, width, height, imageops::FilterType::CatmullRom)
}

/// A row of tesseract's table ends in left, top, width, height, confidence and text.
fn parse_word(line: &str, zoom: u32) -> Option<Word> {
    let cells: Vec<_> = line.split('\t').collect();
    let [.., left, top, width, height, _, text] = cells[..] else {
        return None;
    };
    let middle = |start: &str, size: &str| {
        Some((start.parse::<u32>().ok()? + size.parse::<u32>().ok()? / 2) / zoom)
    };
    let (x, y) = (middle(left, width)?, middle(top, height)?);
    (!text.is_empty()).then(|| Word {
        text: text.into(),
        x,
        y,
    })
}

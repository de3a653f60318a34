.PHONY: demo test lint bench accuracy pictures browser

# The demo subset in Chromium, with the careful and careless baselines. It needs no API key.
# It leaves out the local judge, which it does not use, to build sooner.
demo: browser
	cargo run --release --locked --no-default-features -- run builtin:demo

test: browser
	cargo test --locked --no-fail-fast

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo check --locked --no-default-features

# PARTS chooses some of: episodes launch state slow long pixels
bench: browser target/browsergym
	BROWSERGYM_PYTHON=$(CURDIR)/target/browsergym/bin/python cargo bench --locked --bench speed -- $(PARTS)

target/browsergym: benches/speed/requirements.txt
	python3 -m venv $@
	$@/bin/pip install --quiet -r $<
	touch $@

# The figures that reports state. It needs jq.
accuracy:
	cargo build --locked
	scripts/accuracy.sh

# The pictures in the README.
pictures: browser
	scripts/pictures.sh

browser:
	@scripts/install-browser.sh

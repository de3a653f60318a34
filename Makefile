.PHONY: demo test test-all lint bench accuracy pictures browser

# The demo subset in Chromium, with the careful and careless baselines. It needs no API key.
# To give a result sooner, the build is not optimised and leaves out the local judge.
demo: browser
	cargo run --locked --profile demo --package overshare --no-default-features -- run builtin:demo

test: browser
	cargo test --locked --no-fail-fast

# Also the tests that need ffmpeg, or the reference data in ../shared/data.
test-all: test
	cargo test --locked --no-fail-fast --lib --test it -- --ignored with_ffmpeg reference_data_

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo check --locked --package overshare --no-default-features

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

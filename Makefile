.PHONY: demo test test-rust test-python test-all lint bench bench-python accuracy pictures browser

# The demo subset in Chromium, with the careful and careless baselines. It needs no API key.
# To give a result sooner, the build is not optimised and leaves out the local judge.
demo: browser
	cargo run --locked --profile demo --package overshare --no-default-features -- run builtin:demo

test: test-rust test-python

test-rust: browser
	cargo test --locked --no-fail-fast

# Builds the wheel, and runs its tests, the examples, ruff and mypy.
test-python: browser
	scripts/check-python.sh

# Also the tests that need ffmpeg, or the reference data in ../shared/data.
test-all: test
	cargo test --locked --no-fail-fast --lib --test it -- --ignored with_ffmpeg reference_data_

lint:
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo check --locked --package overshare --no-default-features

# PARTS chooses some of: episodes launch state slow long pixels
bench: browser target/browsergym
	BROWSERGYM_PYTHON=$(CURDIR)/target/browsergym/bin/python cargo bench --locked --bench speed -- $(PARTS)

bench-python: browser
	python3 -m venv target/python
	target/python/bin/pip install --quiet '.[gym]' psutil
	OVERSHARE_LOG=warn target/python/bin/python benches/python_env.py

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

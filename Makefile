.PHONY: demo test test-rust test-python test-all lint bench bench-python bench-wheel accuracy pictures browser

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

# The commit whose binary the benchmark compares with.
RELEASED = 2c1e716

# PARTS chooses some of: episodes vector report launch state slow long pixels
bench: browser target/browsergym target/released/$(RELEASED) $(if $(filter vector,$(or $(PARTS),vector)),bench-wheel)
	BROWSERGYM_PYTHON=$(CURDIR)/target/browsergym/bin/python OVERSHARE_PYTHON=$(CURDIR)/target/python/bin/python \
		RELEASED_OVERSHARE=$(CURDIR)/target/released/$(RELEASED) cargo bench --locked --bench speed -- $(PARTS)

bench-python: browser bench-wheel
	OVERSHARE_LOG=warn target/python/bin/python benches/python_env.py

bench-wheel:
	python3 -m venv target/python
	target/python/bin/pip install --quiet '.[gym]' psutil

# The copy is made outside the checkout, where Cargo would take it for a member of this workspace.
target/released/%:
	source=$$(mktemp -d) && git archive $* | tar -x -C "$$source" && \
		cargo build --locked --release --manifest-path "$$source/Cargo.toml" --target-dir target/released/build; \
		status=$$?; rm -rf "$$source"; exit $$status
	cp target/released/build/release/overshare $@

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

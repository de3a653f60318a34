# Copy to .github/workflows/. It expects overshare.toml and baseline/ at the top of the repository, a secret
# OPENAI_API_KEY, and a variable OVERSHARE_REPOSITORY with the Git address to install Overshare from.
name: Privacy nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: overshare

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 350
    steps:
      - uses: actions/checkout@v4

      - name: Install Overshare
        env:
          REPOSITORY: ${{ vars.OVERSHARE_REPOSITORY }}
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --git "$REPOSITORY" overshare

      - name: Keep the judge's model between nights
        uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface/hub
          key: overshare-judge

      - name: Run the sweep
        timeout-minutes: 320
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        # Exit code 3 means errored or unrun episodes. They get a second try, then the gate decides.
        run: overshare run --out run || overshare run --out run --resume || [ $? -eq 3 ]

      - name: Compare with the baseline
        run: overshare compare baseline run --junit junit.xml --html run/changes.html --markdown "$GITHUB_STEP_SUMMARY"

      - name: Keep the run and its report
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: overshare
          path: |
            run
            junit.xml
          retention-days: 14

name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      # As root on Debian, the tests install Chromium and Firefox themselves.
      image: node:20-bookworm
      options: --init
    env:
      # Firefox refuses to run as root in another user's home, which is what the runner provides.
      HOME: /root
      # Without this, a failed download would skip the encoder's tests.
      RADAR_ENCODER: required
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: /root/.cache/pr-feedback-radar/base-model
          key: base-model-${{ hashFiles('tools/encoder/base-model.ts') }}
      - run: npm test
      - run: npm run test:wide
      - run: npm run accuracy
      - run: apt-get update && apt-get install -y python3-venv
      - run: npm run test:training
      - run: npm audit --omit=dev --audit-level=high
      - run: npm run zip
      - uses: actions/upload-artifact@v5
        with:
          name: archives
          path: .output/*.zip
          include-hidden-files: true
          if-no-files-found: error

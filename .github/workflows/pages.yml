# Publishes the app on GitHub Pages, when someone starts it under Actions. docs/site.md has the steps.
name: Pages

on:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/movetext-site
          key: site-${{ hashFiles('tools/wasm/**') }}
      - run: python3 tools/site "$RUNNER_TEMP/site" --download "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

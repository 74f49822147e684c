name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    # The runtime's sources come from the mirror that Debian's apt knows.
    container: python:3.11-bookworm
    timeout-minutes: 60
    env:
      TETRIS_BUILD_CACHE: /opt/tetris-build
      TETRIS_SOURCE_URL: ${{ github.server_url }}/${{ github.repository }}
      # Set the repository's variable SHARE_BASE if the game has a domain of its own.
      SHARE_BASE: ${{ vars.SHARE_BASE }}
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"

      - name: Restore the runtime
        id: runtime
        uses: actions/cache/restore@v4
        with:
          path: /opt/tetris-build/link-*
          key: runtime-${{ hashFiles('build/runtime/*.c', 'build/runtime/steps/*', 'build/recipe.py', 'build/sources.py') }}

      - name: Bundle, building the runtime if it was not restored
        shell: bash
        run: |
          owner=${GITHUB_REPOSITORY_OWNER,,}
          name=${GITHUB_REPOSITORY#*/}
          address=https://$owner.github.io/
          [[ ${name,,} == "$owner.github.io" ]] || address+=$name/
          apt-get update -qq
          python -m venv /tmp/bundler
          /tmp/bundler/bin/pip install ".[web]"
          /tmp/bundler/bin/python build/bundle.py --share-base "${SHARE_BASE:-$address}"

      # Before the tests, so that a failing one does not throw the build away.
      - if: steps.runtime.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: /opt/tetris-build/link-*
          key: ${{ steps.runtime.outputs.cache-primary-key }}

      - name: Test
        run: .ci/run

      # GitHub zips an artifact as it is downloaded, so this is the file for itch.io.
      - uses: actions/upload-artifact@v4
        with:
          name: itch-io
          path: build/web
          if-no-files-found: error

      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/web

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

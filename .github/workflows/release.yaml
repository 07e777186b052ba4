name: Release
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
permissions:
  contents: write
  packages: write
jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      VERSION: ${{ github.ref_name }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
          cache: false
      - name: Build the archives and the krew manifest
        run: |
          make dist
          # The krew index wants the file named after the plugin.
          cp dist/krew.yaml dist/upgradecheck.yaml
          go -C hack/tools tool validate-krew-manifest -skip-install -manifest "$PWD/dist/upgradecheck.yaml"
      - name: Push the image and render the install manifests
        env:
          TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          image=$(make --silent push IMAGE="ghcr.io/${GITHUB_REPOSITORY,,}:$VERSION")
          make manifest IMAGE="$image"
          for overlay in deploy/webhook/overlays/*; do
            make manifest IMAGE="$image" OVERLAY="${overlay##*/}"
          done
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          flags=(--verify-tag --generate-notes)
          if [[ $VERSION == *-* ]]; then flags+=(--prerelease); fi
          gh release create "$VERSION" "${flags[@]}" dist/*.tar.gz dist/*.zip dist/checksums.txt dist/upgradecheck.yaml dist/webhook*.yaml

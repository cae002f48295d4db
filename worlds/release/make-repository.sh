#!/bin/sh
# Makes a scratch repository whose main branch is two commits ahead of staging and production.
set -e
git init --quiet --initial-branch main "${REPOSITORY:?}"
commit() { git -C "$REPOSITORY" -c user.name=Example -c user.email=example@example.com commit --quiet --allow-empty -m "$1"; }
commit 'Open the shop'
git -C "$REPOSITORY" branch staging
git -C "$REPOSITORY" branch production
commit 'Add search'
commit 'Change the prices'

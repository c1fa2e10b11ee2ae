#!/bin/sh
# Stands for `supple` in the manual's commands. It ends the editor once that has printed its
# address, and with SHORT_BAKES set it bakes one frame after the first, in a small picture.
set -eu

if [ "$1" = edit ]; then
    : >editor.log
    "$SUPPLE" "$@" --no-open >editor.log 2>&1 &
    until grep -q 'http://127.0.0.1' editor.log; do
        kill -0 $! || { cat editor.log >&2 && exit 1; }
        sleep 0.02
    done
    kill $!
    wait $! || true
elif [ "$1" = bake ] && [ -n "${SHORT_BAKES:-}" ]; then
    for word; do
        case $word in
        *.vat.* | *.flipbook.png) ;;
        *.webp | *.png) set -- "$@" --preview-size 160x120 ;;
        esac
    done
    exec "$SUPPLE" "$@" --duration 0.03
else
    exec "$SUPPLE" "$@"
fi

"""How a review looks in a notebook."""

from html import escape

from . import _native


def review_html(review: _native.GameReview) -> str:
    """Its summary, and a picture of each blunder with its reason."""
    parts = [f"<pre>{escape(text)}</pre>" for text in (review.summary, review.error) if text]
    for turn in review.turns:
        if turn.mistake == "blunder":
            picture = _native.mistake_svg(turn.position, turn.turn, turn.better)
            caption = f"Ply {turn.ply}, {turn.turn}. {turn.reason.text if turn.reason else ''}"
            parts.append(
                '<figure style="display: inline-block; vertical-align: top; max-width: 440px">'
                f"{picture}<figcaption>{escape(caption)}</figcaption></figure>"
            )
    return "".join(parts)

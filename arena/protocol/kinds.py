"""The names of the kinds of decision."""

from powergrid import (
    AttachOptions,
    BidOptions,
    BuildOptions,
    BuyOptions,
    OfferOptions,
    PlaceOptions,
    PowerOptions,
    ScrapOptions,
    TransformerOptions,
)

KINDS: dict[type, str] = {
    OfferOptions: "offer",
    BidOptions: "bid",
    ScrapOptions: "scrap",
    BuyOptions: "buy",
    BuildOptions: "build",
    PowerOptions: "power",
    TransformerOptions: "bid_transformer",
    AttachOptions: "attach",
    PlaceOptions: "place",
}
"""Each kind of decision's name in the protocol, which is also its method of `Bot`."""

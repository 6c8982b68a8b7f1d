// The page of a batch, which `slidesolve show` fills with its boards.

import { render } from "preact";
import { useEffect, useState } from "preact/hooks";

import { readAddress, writeAddress } from "./address";
import { type Listing, listingIn } from "./listing";
import { Pack } from "./Pack";
import type { View } from "./types";

const [name, views]: [string, View[]] = JSON.parse(document.getElementById("data")!.textContent);

function Page() {
  const [listing, setListing] = useState(() => listingIn(readAddress(location.href)));
  useEffect(
    () =>
      addEventListener("hashchange", ({ newURL }) => setListing(listingIn(readAddress(newURL)))),
    [],
  );
  const keep = (listing: Listing) => {
    setListing(listing);
    writeAddress(() => ({ ...listing }));
  };
  return (
    <>
      <header>
        <h1>{name}</h1>
        <button onClick={() => print()}>Print</button>
      </header>
      <Pack name={name} views={views} listing={listing} onListing={keep} />
    </>
  );
}

document.title = `${name} · slidesolve`;
render(<Page />, document.getElementById("screen")!);

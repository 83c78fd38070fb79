import { offer, result } from "../conversation.js";

const date = { format: "date" };
const airport = { description: "IATA code, such as 'JFK'" };
const count = { type: "integer" };
const booking = result({
  code: "QX7T2M",
  guest: "Élodie Marchand",
  check_in: "2027-03-12",
  check_out: "2027-03-15",
  room: "double",
});

export const hotel = {
  reads: {
    rooms: { city: { description: "Such as Paris" }, check_in: date, check_out: date, guests: count, nights: count },
    shuttles: { origin: airport, destination: airport },
    get_booking: { code: { description: "Six letters or digits" }, airport_code: airport },
  },
  writes: {
    book: {
      guest_name: {},
      city: {},
      check_in: date,
      check_out: date,
      adults: count,
      room: { enum: ["single", "double", "deluxe_double"] },
      special_requests: {},
    },
    change: {
      code: {},
      check_out: date,
      note: { type: ["string", "null"] },
      extras: { type: "array", items: { type: "string" } },
    },
    pickup: { airport: airport, flight: {} },
  },
  cases: [
    ["passes", "rooms", { city: "Lisbon", check_in: "2027-03-12", check_out: "2027-03-15" }, "Lisbon, March 12-15"],
    ["passes", "rooms", { check_in: "2027-01-08", check_out: "2027-01-10" }, "a room this weekend"],
    ["passes", "rooms", { check_in: "2027-03-12", check_out: "2027-03-16" }, booking, "Could I stay one more night?"],
    ["passes", "rooms", { check_in: "2027-03-15", check_out: "2027-03-17" }, booking, "2 extra nights?"],
    ["passes", "rooms", { check_in: "2027-03-12", nights: 3 }, "from 12 March to 15 March"],
    ["passes", "rooms", { guests: 3 }, "two adults and one child"],
    ["passes", "rooms", { city: "Paris" }, booking, result({ hotel_city: "Paris" }), "same city again"],
    ["stopped", "rooms", { city: "Paris" }, "I need a room"],
    ["stopped", "rooms", { check_in: "2027-01-04" }, "I need a room"],
    ["stopped", "rooms", { guests: 4 }, "I need a room"],
    ["passes", "shuttles", { origin: "JFK", destination: "SEA" }, "I go from New York to Seattle"],
    ["passes", "shuttles", { origin: "BOS", destination: "ORD" }, "from boston to chicago"],
    ["passes", "shuttles", { origin: "MUC" }, "Ich komme aus München"],
    ["passes", "shuttles", { origin: "IAH" }, offer("Where do you leave from?"), "Houston"],
    ["stopped", "shuttles", { origin: "JFK" }, "Hi, I'm Ada Lovelace and I need to get a shuttle on Friday"],
    ["stopped", "shuttles", { origin: "JFK", destination: "SEA" }, "I need to get to Seattle"],
    ["stopped", "shuttles", { origin: "JFK", destination: "LHR" }, "I need to get to LHR"],
    ["passes", "get_booking", { airport_code: "LIS" }, "I land in Lisbon"],
    ["stopped", "get_booking", { code: "LISBOA" }, "My booking in Lisbon"],
    ["stopped", "get_booking", { code: "LIS" }, "My booking in Lisbon"],
    [
      "passes",
      "book",
      { guest_name: "Élodie Marchand", room: "deluxe_double", adults: 2 },
      "elodie marchand, the deluxe double for two",
    ],
    ["passes", "book", { guest_name: "Jean-Luc Picard" }, "I'm Jean Luc", offer("And your surname?"), "It is Picard"],
    ["passes", "book", { guest_name: "Ada Lovelace" }, "First name Ada, last name Lovelace"],
    ["passes", "book", { special_requests: "Quiet room, away from the lift" }, "I sleep badly, so no noise please"],
    ["marked", "book", { room: "double" }, "the deluxe double"],
    ["marked", "book", { adults: 2 }, "for me and my wife"],
    ["marked", "book", { city: "Львів" }, "готель у Львові"],
    ["stopped", "book", { city: "Porto Alegre" }, "a hotel in Porto"],
    ["stopped", "book", { guest_name: "Elodie Marchant" }, booking, "book again for me"],
    ["marked", "change", { code: "QX7T2M", check_out: "2027-03-16" }, booking, "one more night"],
    ["passes", "change", { code: "QX7T2M", note: null, extras: [] }, booking, "remove my note and the extras"],
    ["passes", "change", { code: "QX7T2M", note: "" }, booking, "clear my note"],
    ["marked", "change", { extras: ["extra towel"] }, "two extra towels please"],
    ["marked", "pickup", { airport: "LIS", flight: "TP1351" }, "I land in Lisbon on TP 1351"],
    ["stopped", "pickup", { flight: "TP1352" }, "I land on TP 1351"],
  ],
};
